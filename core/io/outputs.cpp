#include "volery/io/outputs.h"

#include "volery/base/error.h"
#include "volery/io/numbered_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace volery {

namespace fs = std::filesystem;

namespace {

bool holdsData(const fs::path& file)
{
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored);
}

/// Whether the file that it will replace has the same bytes, so that nothing is lost.
bool changesNothing(const OutputFile& file)
{
    std::ifstream older(file.path(), std::ios::binary);
    std::string theirs(std::size_t{1} << 16, '\0');
    std::string ours = theirs;
    for (std::int64_t at = 0;; at += older.gcount()) {
        older.read(theirs.data(), std::ssize(theirs));
        if (file.file().readAt(at, ours) != older.gcount() || ours != theirs)
            return false;
        if (!older)
            return older.eof();
    }
}

} // namespace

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

OutputFile& Outputs::open(const fs::path& path, FileKind kind, Delivery delivery)
{
    checkUnused(path);
    std::list<Output> added(1);
    Output& output = added.front();
    output.path = path;
    output.kind = kind;
    try {
        output.file.emplace(path, delivery);
    } catch (const RunError& error) {
        throw InputError(error.what());
    }
    OutputFile& file = *output.file;
    // A saved run is covered by the lock on its file.
    if (file.isOrdinary() && kind != FileKind::SavedRun)
        output.lock.emplace(path);
    names_->taken.push_back(path);
    if (file.isInInstalments()) {
        checkUnused(partOf(path));
        names_->taken.push_back(partOf(path));
    }
    outputs_.splice(outputs_.end(), added);
    return file;
}

OutputFile& Outputs::openOrdinary(const fs::path& path, FileKind kind, Delivery delivery)
{
    try {
        requireOrdinaryFile(path);
    } catch (const RunError& error) {
        throw InputError(error.what());
    }
    return open(path, kind, delivery);
}

void Outputs::reserve(const fs::path& path, FileKind kind)
{
    openOrdinary(path, kind);
    outputs_.back().file.reset();
}

void Outputs::addInput(const fs::path& path)
{
    names_->inputs.push_back(path);
}

/// `earlier` is the output's own name, or that of its part. A saved run goes with it.
std::string Outputs::setAside(const Output& output, const fs::path& earlier) const
{
    const fs::path name = nextNumberedName(destinationOf(output.path),
                                           [&](const fs::path& other) { return uses(other); });
    const fs::path run = savedRunOf(earlier);
    std::string notice = keepAs(destinationOf(earlier), name);
    if (!hasSavedRun(output.kind) || !holdsData(run))
        return notice;
    if (std::ranges::none_of(names_->inputs,
                             [&](const fs::path& input) { return isSameFile(run, input); })) {
        keepAs(run, savedRunOf(name));
    } else {
        std::error_code ignored; // the run itself stays where it is
        fs::copy_file(run, savedRunOf(name), ignored);
    }
    return notice;
}

Outputs::Notices Outputs::makeWay(bool isResumed)
{
    Notices notices;
    for (const Output& output : outputs_) {
        if (output.file && !output.file->isOrdinary())
            continue;
        const bool goesOn
            = isResumed && (hasSavedRun(output.kind) || output.kind == FileKind::Video);
        if (holdsData(output.path) && (goesOn || !isFinishedOutput(output.path, output.kind)))
            notices.push_back(setAside(output, output.path));
        if (output.file && output.file->isInInstalments() && holdsData(partOf(output.path)))
            notices.push_back(setAside(output, partOf(output.path)));
    }
    return notices;
}

Outputs::Notices Outputs::commit()
{
    for (Output& output : outputs_) {
        if (output.file) {
            output.file->flush();
            output.file->synchronise();
        }
    }
    // Also after `makeWay`, since a file may have taken one of the names during a long run.
    Notices notices;
    for (const Output& output : outputs_) {
        if (output.file && output.file->isOrdinary() && holdsData(output.path)
            && !isFinishedOutput(output.path, output.kind) && !changesNothing(*output.file))
            notices.push_back(setAside(output, output.path));
    }
    for (Output& output : outputs_) {
        if (output.file)
            output.file->commit();
    }
    return notices;
}

} // namespace volery
