"""The library's own side of its functions: what the code that implements one gets and gives."""
