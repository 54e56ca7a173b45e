#include "volery/io/numbered_names.h"

#include "volery/base/error.h"
#include "volery/base/output_file.h"
#include "volery/io/saved_run.h"

#include <fmt/core.h>

namespace volery {

namespace fs = std::filesystem;

fs::path nextNumberedName(const fs::path& file, const std::function<bool(const fs::path&)>& isTaken)
{
    const auto isFree = [&](const fs::path& name) {
        std::error_code ignored;
        return !exists(fs::symlink_status(name, ignored)) && !(isTaken && isTaken(name));
    };
    for (int number = 1;; ++number) {
        fs::path name = file;
        name.replace_filename(
            fmt::format("{}.{}{}", file.stem().string(), number, file.extension().string()));
        if (isFree(name) && isFree(savedRunOf(name)) && isFree(partOf(name)))
            return name;
    }
}

std::string keepAs(const fs::path& file, const fs::path& name)
{
    std::error_code error;
    fs::rename(file, name, error);
    if (error)
        throw RunError(fmt::format("cannot keep {} as {}: {}.", file.string(), name.string(),
                                   error.message()));
    return keptNotice(file, name);
}

std::string keptNotice(const fs::path& file, const fs::path& name)
{
    return fmt::format("the earlier {} is kept as {}.", file.filename().string(),
                       name.filename().string());
}

} // namespace volery
