#include "volery/io/examples.h"

#include "volery/base/error.h"
#include "volery/base/installation.h"
#include "volery/base/spelling.h"

#include <fmt/core.h>

namespace volery {

namespace fs = std::filesystem;

std::vector<Example> examples(const fs::path& folder)
{
    std::vector<Example> found;
    std::error_code noFolder;
    for (const auto& entry : fs::directory_iterator(
             installationFolder() / "share/volery/examples" / folder, noFolder)) {
        if (entry.path().extension() == ".toml")
            found.push_back({entry.path().stem().string(), entry.path()});
    }
    std::ranges::sort(found, {}, &Example::name);
    return found;
}

fs::path findScenario(const std::string& fileOrExample)
{
    // A file that is there but cannot be reached is for loading to explain.
    std::error_code ignored;
    const fs::file_type type = fs::status(fileOrExample, ignored).type();
    if (type != fs::file_type::not_found && type != fs::file_type::directory)
        return fileOrExample;

    const std::vector<Example> shipped = examples();
    const auto example = findSpelled(shipped, fileOrExample, &Example::name);
    if (example != shipped.end())
        return example->file;
    if (type == fs::file_type::directory)
        throw InputError(fmt::format("{} is a folder, not a scenario file.", fileOrExample));
    throw InputError(fmt::format("There is no file or example called \"{}\".{}", fileOrExample,
                                 suggestion(fileOrExample, namesIn(shipped))));
}

} // namespace volery
