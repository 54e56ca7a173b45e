#include "volery/io/video/film_module.h"

#include "volery/base/error.h"
#include "volery/base/installation.h"

namespace volery {

std::unique_ptr<FilmModule> FilmModule::load()
{
    auto* open = Module{"film"}.find<FilmModuleOpener>("volery_open_film");
    if (open == nullptr)
        throw InputError("this Volery was built without VOLERY_GUI, which videos and images need.");
    std::unique_ptr<FilmModule> module;
    open(module);
    return module;
}

} // namespace volery
