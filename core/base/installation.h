#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace volery {

/// The folder with `bin`, `lib` and `share` that the core library was loaded from.
std::filesystem::path installationFolder();

/// The user's own data folder by the XDG convention, if there is a home. QStandardPaths would alter
/// a name that is not UTF-8.
std::optional<std::filesystem::path> userDataFolder();

/// A part of Volery that is loaded only when it is needed, so that no program links its libraries.
struct Module {
    std::string name;           ///< Of lib/volery/NAME.so.
    bool sharesSymbols = false; ///< With libraries that are loaded later.

    /// Null if this Volery was built without the module. Throws InputError if it does not load.
    template <typename Function>
    Function* find(const char* symbol) const
    {
        return reinterpret_cast<Function*>(resolve(symbol));
    }

    void* resolve(const char* symbol) const;
};

} // namespace volery
