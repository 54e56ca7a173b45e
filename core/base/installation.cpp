#include "volery/base/installation.h"

#include "volery/base/error.h"

#include <dlfcn.h>

#include <cstdlib>

namespace volery {

std::filesystem::path installationFolder()
{
    static const char inThisLibrary = 0;
    Dl_info library{};
    dladdr(&inThisLibrary, &library);
    return std::filesystem::canonical(library.dli_fname).parent_path().parent_path();
}

std::optional<std::filesystem::path> userDataFolder()
{
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && *data == '/')
        return data;
    if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/')
        return std::filesystem::path(home) / ".local/share";
    return std::nullopt;
}

Module::AnyFunction* Module::resolve(const char* symbol) const
{
    const std::filesystem::path file = installationFolder() / "lib/volery" / (name + ".so");
    if (!exists(file))
        return nullptr;
    // QLibrary cannot open a name that is not UTF-8.
    void* library = dlopen(file.c_str(), RTLD_LAZY | (sharesSymbols ? RTLD_GLOBAL : RTLD_LOCAL));
    void* function = library ? dlsym(library, symbol) : nullptr;
    if (function == nullptr)
        throw InputError(std::string("Cannot load a module: ") + dlerror());
    return reinterpret_cast<AnyFunction*>(function);
}

} // namespace volery
