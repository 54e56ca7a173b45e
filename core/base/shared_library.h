#pragma once

#include <filesystem>
#include <string_view>

namespace volery {

/// The file that this library, the core, was loaded from.
std::filesystem::path coreLibraryFile();

/// Whether these are all the bytes of a library for this kind of processor. The system's loader
/// would crash on one that is cut short.
bool isWholeNativeLibrary(std::string_view bytes);

enum class Binding {
    Now,          ///< A symbol that the library lacks fails the loading, and not some later call.
    Lazy,         ///< Quicker to load.
    LazyAndGlobal ///< Libraries that are loaded later see its symbols.
};

/// Loads a library for the rest of the program's life, and gives the address of one of its symbols.
/// Throws RunError. QLibrary cannot open a name that is not UTF-8.
void* loadSymbol(const std::filesystem::path& library, const char* symbol, Binding binding);

} // namespace volery
