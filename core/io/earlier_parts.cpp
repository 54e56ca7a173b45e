#include "volery/io/earlier_parts.h"

#include "volery/scenario/error.h"

#include <fmt/core.h>

namespace volery {
namespace {

namespace fs = std::filesystem;

bool holdsData(const fs::path& file)
{
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored);
}

fs::path nextFreeName(const fs::path& file, const Outputs& outputs)
{
    const auto isFree = [&](const fs::path& name) {
        std::error_code ignored;
        return !exists(fs::symlink_status(name, ignored)) && !outputs.uses(name);
    };
    for (int number = 1;; ++number) {
        fs::path name = file;
        name.replace_filename(
            fmt::format("{}.{}{}", file.stem().string(), number, file.extension().string()));
        if (isFree(name) && isFree(savedRunOf(name)))
            return name;
    }
}

void renamePart(const fs::path& from, const fs::path& to)
{
    std::error_code error;
    fs::rename(from, to, error);
    if (error)
        throw RunError(
            fmt::format("cannot keep {} as {}: {}.", from.string(), to.string(), error.message()));
}

} // namespace

std::vector<std::string> setEarlierPartsAside(const fs::path& file, const Outputs& outputs)
{
    const fs::path whole = destinationOf(file);
    std::vector<std::string> notes;
    for (const fs::path& earlier : {whole, partOf(file)}) {
        if (!holdsData(earlier))
            continue;
        const fs::path name = nextFreeName(whole, outputs);
        renamePart(earlier, name);
        if (earlier == whole && holdsData(savedRunOf(file)))
            renamePart(savedRunOf(file), savedRunOf(name));
        notes.push_back(fmt::format("the earlier {} is kept as {}.", earlier.filename().string(),
                                    name.filename().string()));
    }
    return notes;
}

} // namespace volery
