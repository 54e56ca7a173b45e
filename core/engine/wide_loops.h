#pragma once

/// Compiles a function once for each vector width, and lets the processor's own be picked when the
/// library is loaded. For plain loops over agents, whose results are the same at any width.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define VOLERY_WIDE_LOOP [[gnu::target_clones("default", "avx2", "arch=x86-64-v4")]]
#else
#define VOLERY_WIDE_LOOP
#endif
