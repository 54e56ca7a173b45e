#include "volery/io/outputs.h"

#include "volery/scenario/error.h"

#include <fmt/core.h>

namespace volery {

namespace fs = std::filesystem;

Outputs::Outputs(std::vector<fs::path> inputs)
    : inputs_(std::move(inputs))
{
}

OutputFile& Outputs::open(const fs::path& path)
{
    for (const fs::path& input : inputs_) {
        if (isSameFile(path, input) && fs::is_regular_file(input))
            throw InputError(
                fmt::format("{} would overwrite the input {}.", path.string(), input.string()));
    }
    for (const OutputFile& file : files_) {
        if (isSameFile(path, file.path()) && !isSameFile(path, "/dev/null"))
            throw InputError(fmt::format("{} is the same file as the output {}.", path.string(),
                                         file.path().string()));
    }
    try {
        return files_.emplace_back(path);
    } catch (const RunError& error) {
        throw InputError(error.what());
    }
}

void Outputs::commit()
{
    for (OutputFile& file : files_)
        file.flush();
    for (OutputFile& file : files_)
        file.commit();
}

} // namespace volery
