"""One module for each kind of background job, with a `run(job, **arguments)`. Only workers import them."""
