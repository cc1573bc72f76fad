"""The commands as functions: the steps from inputs to files, with no printing."""
