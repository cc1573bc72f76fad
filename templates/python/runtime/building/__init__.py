"""What the build adds to a wheel: the shim and the libraries. It is not installed."""
