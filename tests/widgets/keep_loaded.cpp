#ifdef __SANITIZE_ADDRESS__

/// Once Mesa's driver is unloaded, LeakSanitizer takes what its globals held for leaks.
extern "C" int dlclose(void* /*library*/)
{
    return 0;
}

#endif
