"""Times every page, route, export and command of a running site: `python -m benchmarks.whole_site`."""
