#include "volery/base/installation.h"

#include "volery/base/error.h"
#include "volery/base/shared_library.h"

#include <cstdlib>

namespace volery {

std::filesystem::path installationFolder()
{
    return coreLibraryFile().parent_path().parent_path();
}

std::optional<std::filesystem::path> userDataFolder()
{
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && *data == '/')
        return data;
    if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/')
        return std::filesystem::path(home) / ".local/share";
    return std::nullopt;
}

void* Module::resolve(const char* symbol) const
{
    const std::filesystem::path file = installationFolder() / "lib/volery" / (name + ".so");
    if (!exists(file))
        return nullptr;
    try {
        return loadSymbol(file, symbol, sharesSymbols ? Binding::LazyAndGlobal : Binding::Lazy);
    } catch (const RunError& error) {
        throw InputError(std::string("Cannot load a module: ") + error.what());
    }
}

} // namespace volery
