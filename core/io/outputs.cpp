#include "volery/io/outputs.h"

#include "volery/scenario/error.h"

#include <fmt/core.h>

namespace volery {

namespace fs = std::filesystem;

Outputs::Outputs(std::vector<fs::path> inputs)
    : inputs_(std::move(inputs))
{
}

void Outputs::checkUnused(const fs::path& path) const
{
    for (const fs::path& input : inputs_) {
        if (isSameFile(path, input) && fs::is_regular_file(input))
            throw InputError(
                fmt::format("{} would overwrite the input {}.", path.string(), input.string()));
    }
    for (const fs::path& output : taken_) {
        if (isSameFile(path, output) && !isSameFile(path, "/dev/null"))
            throw InputError(fmt::format("{} is the same file as the output {}.", path.string(),
                                         output.string()));
    }
}

OutputFile& Outputs::open(const fs::path& path)
{
    checkUnused(path);
    try {
        files_.emplace_back(path);
    } catch (const RunError& error) {
        throw InputError(error.what());
    }
    taken_.push_back(path);
    return files_.back();
}

OutputFile& Outputs::openOrdinary(const fs::path& path)
{
    try {
        requireOrdinaryFile(path);
    } catch (const RunError& error) {
        throw InputError(error.what());
    }
    return open(path);
}

void Outputs::reserve(const fs::path& path)
{
    openOrdinary(path);
    files_.pop_back();
}

void Outputs::addInput(const fs::path& path)
{
    inputs_.push_back(path);
}

void Outputs::commit()
{
    for (OutputFile& file : files_)
        file.flush();
    for (OutputFile& file : files_)
        file.commit();
}

} // namespace volery
