#include "volery/io/outputs.h"

#include "volery/scenario/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery {

namespace fs = std::filesystem;

Outputs::Outputs(std::vector<fs::path> inputs)
    : names_(std::make_shared<Names>(Names{std::move(inputs), {}}))
{
}

Outputs Outputs::branch() const
{
    Outputs other(std::vector<fs::path>{});
    other.names_ = names_;
    return other;
}

bool Outputs::uses(const fs::path& path) const
{
    const auto isIt = [&](const fs::path& other) { return isSameFile(path, other); };
    return std::ranges::any_of(names_->inputs, isIt) || std::ranges::any_of(names_->taken, isIt);
}

void Outputs::checkUnused(const fs::path& path) const
{
    for (const fs::path& input : names_->inputs) {
        if (isSameFile(path, input) && fs::is_regular_file(input))
            throw InputError(
                fmt::format("{} would overwrite the input {}.", path.string(), input.string()));
    }
    for (const fs::path& output : names_->taken) {
        if (isSameFile(path, output) && !isSameFile(path, "/dev/null"))
            throw InputError(fmt::format("{} is the same file as the output {}.", path.string(),
                                         output.string()));
    }
}

OutputFile& Outputs::open(const fs::path& path, Delivery delivery)
{
    checkUnused(path);
    try {
        files_.emplace_back(path, delivery);
    } catch (const RunError& error) {
        throw InputError(error.what());
    }
    names_->taken.push_back(path);
    if (files_.back().isInInstalments()) {
        checkUnused(partOf(path));
        names_->taken.push_back(partOf(path));
    }
    return files_.back();
}

OutputFile& Outputs::openOrdinary(const fs::path& path, Delivery delivery)
{
    try {
        requireOrdinaryFile(path);
    } catch (const RunError& error) {
        throw InputError(error.what());
    }
    return open(path, delivery);
}

void Outputs::reserve(const fs::path& path)
{
    openOrdinary(path);
    files_.pop_back();
}

void Outputs::addInput(const fs::path& path)
{
    names_->inputs.push_back(path);
}

void Outputs::commit()
{
    for (OutputFile& file : files_)
        file.flush();
    for (OutputFile& file : files_)
        file.commit();
}

fs::path savedRunOf(const fs::path& file)
{
    return fs::path(file) += ".run.toml";
}

} // namespace volery
