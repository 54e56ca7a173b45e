#include "volery/scenario/file.h"

#include "volery/scenario/output_file.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/spelling.h"

#include <QStringDecoder>

#include <fmt/core.h>

#include <cstring>
#include <fstream>

namespace volery {
namespace {

/// Reads no further than is needed to see that a file is too large, since it may be endless.
std::string contentsOf(const std::filesystem::path& file)
{
    std::ifstream stream(file, std::ios::binary);
    std::string bytes;
    std::array<char, 1 << 16> piece{};
    while (stream && bytes.size() <= limits::fileBytes) {
        stream.read(piece.data(), piece.size());
        bytes.append(piece.data(), stream.gcount());
    }
    if (!stream && !stream.eof())
        throw InputError(fmt::format("cannot read {}: {}.", file.string(), std::strerror(errno)));
    return bytes;
}

/// Some Windows tools save text as UTF-16, with a mark that says so.
std::string asUtf8(std::string bytes)
{
    const auto encoding = QStringConverter::encodingForData(bytes);
    if (!encoding || encoding == QStringConverter::Utf8 || bytes.size() > limits::fileBytes)
        return bytes;
    return QString(QStringDecoder(*encoding)(QByteArrayView(bytes))).toStdString();
}

} // namespace

InputError Source::locate(const InputError& error) const
{
    std::string path = folded(error.path());
    while (!path.empty() && !lines.contains(path)) {
        const std::size_t dot = path.rfind('.');
        path.resize(dot == std::string::npos ? 0 : dot);
    }
    const auto entry = error.path().empty() ? lines.end() : lines.find(path);
    const bool known = entry != lines.end() && entry->second > 0;
    const std::string place = known ? fmt::format("{}:{}", file, entry->second) : file;
    return InputError(fmt::format("{}: {}", place, error.what()), error.path());
}

LoadedScenario loadScenario(const std::filesystem::path& file, const Schemas& schemas)
{
    LoadedScenario loaded = parseScenario(asUtf8(contentsOf(file)), file.string(), schemas);
    anchorPictures(loaded.scenario, schemas, file);
    return loaded;
}

void saveScenario(Scenario scenario, const std::filesystem::path& file, const Schemas& schemas)
{
    relatePictures(scenario, schemas, file);
    const std::string toml = toToml(scenario);
    if (toml.size() > limits::fileBytes)
        throw RunError(fmt::format("cannot write {}: it would be larger than the limit of {} MB.",
                                   file.string(), limits::fileBytes >> 20));
    OutputFile output(file);
    output.write(toml);
    output.commit();
}

} // namespace volery
