"""C and C++ compilers. Each function returns a program's path."""

import functools

from .packages import program


@functools.cache
def gcc():
    return program("gcc", "gcc", "libc6-dev")


@functools.cache
def gxx():
    return program("g++", "g++")


@functools.cache
def clang():
    return program("clang-19", "clang-19", "libclang-rt-19-dev")


@functools.cache
def clangxx():
    return program("clang++-19", "clang-19", "libclang-rt-19-dev")


@functools.cache
def mingw_gcc():
    return program("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64")


@functools.cache
def mingw_gxx():
    return program("x86_64-w64-mingw32-g++", "g++-mingw-w64-x86-64")


@functools.cache
def lld_link():
    return program("lld-link-19", "lld-19")
