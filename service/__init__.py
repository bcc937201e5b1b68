"""The herald itself: rules, forums, worker, store and command line."""
