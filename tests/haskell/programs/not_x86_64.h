/* GHC defines this after any -U that it is given. */
#undef x86_64_HOST_ARCH
