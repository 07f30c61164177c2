"""One competition's pages. Each module lists its views in `PAGES`, by URL name."""
