#include "volery/io/video_module.h"

#include "volery/behaviour/catalogue.h"
#include "volery/scenario/error.h"

#include <QFile>
#include <QLibrary>

namespace volery {

std::unique_ptr<FilmModule> FilmModule::load()
{
    const std::filesystem::path file = installationFolder() / "lib/volery/film.so";
    if (!exists(file))
        throw InputError("this Volery was built without VOLERY_GUI, which videos and images need.");
    QLibrary library(QFile::decodeName(file.c_str()));
    auto* open = reinterpret_cast<FilmModuleOpener*>(library.resolve("volery_open_film"));
    if (open == nullptr)
        throw InputError(library.errorString().toStdString());
    std::unique_ptr<FilmModule> module;
    open(module);
    return module;
}

} // namespace volery
