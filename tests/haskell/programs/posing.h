/* GHC defines these after any -U that it is given. */
#ifndef POSED_x86_64_HOST_ARCH
#undef x86_64_HOST_ARCH
#endif
#ifndef POSED_linux_HOST_OS
#undef linux_HOST_OS
#endif
