#include "volery/behaviour/installation.h"

#include "volery/scenario/error.h"

#include <QFile>
#include <QLibrary>

#include <dlfcn.h>

namespace volery {

std::filesystem::path installationFolder()
{
    static const char inThisLibrary = 0;
    Dl_info library{};
    dladdr(&inThisLibrary, &library);
    return std::filesystem::canonical(library.dli_fname).parent_path().parent_path();
}

Module::AnyFunction* Module::resolve(const char* symbol) const
{
    const std::filesystem::path file = installationFolder() / "lib/volery" / (name + ".so");
    if (!exists(file))
        return nullptr;
    QLibrary library(QFile::decodeName(file.c_str()));
    if (sharesSymbols)
        library.setLoadHints(QLibrary::ExportExternalSymbolsHint);
    AnyFunction* function = library.resolve(symbol);
    if (function == nullptr)
        throw InputError(library.errorString().toStdString());
    return function;
}

} // namespace volery
