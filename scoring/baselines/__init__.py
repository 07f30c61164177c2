"""Reference models. `registry` and `rules.parser` load without scikit-learn or pandas."""
