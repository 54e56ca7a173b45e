#include "volery/base/shared_library.h"

#include "volery/base/error.h"

#include <dlfcn.h>
#include <link.h>

#include <cstring>

namespace volery {
namespace {

Dl_info coreLibrary()
{
    static const char inThisLibrary = 0;
    Dl_info library{};
    dladdr(&inThisLibrary, &library);
    return library;
}

} // namespace

std::filesystem::path coreLibraryFile()
{
    return std::filesystem::canonical(coreLibrary().dli_fname);
}

bool isWholeNativeLibrary(std::string_view bytes)
{
    ElfW(Ehdr) header{};
    if (bytes.size() < sizeof header)
        return false;
    std::memcpy(&header, bytes.data(), sizeof header);

    // The table of sections comes last in the file.
    const auto& own = *static_cast<const ElfW(Ehdr)*>(coreLibrary().dli_fbase);
    return std::memcmp(header.e_ident, own.e_ident, EI_VERSION) == 0
        && header.e_machine == own.e_machine && header.e_shoff > 0 && header.e_shoff <= bytes.size()
        && std::size_t{header.e_shnum} * header.e_shentsize <= bytes.size() - header.e_shoff;
}

void* loadSymbol(const std::filesystem::path& library, const char* symbol, Binding binding)
{
    const int when = binding == Binding::Now ? RTLD_NOW : RTLD_LAZY;
    const int scope = binding == Binding::LazyAndGlobal ? RTLD_GLOBAL : RTLD_LOCAL;
    void* loaded = dlopen(library.c_str(), when | scope);
    void* address = loaded ? dlsym(loaded, symbol) : nullptr;
    if (address == nullptr)
        throw RunError(dlerror());
    return address;
}

} // namespace volery
