#include "volery/scenario/toml_file.h"

#include "volery/base/memory.h"
#include "volery/scenario/keys.h"
#include "volery/scenario/long_toml.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/vocabulary.h"

#include <QStringDecoder>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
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
    for (std::size_t allowed = limits::fileBytes; stream;) {
        stream.read(piece.data(), piece.size());
        bytes.append(piece.data(), stream.gcount());
        if (bytes.size() <= allowed)
            continue;
        if (isOverFileLimit(bytes))
            break;
        allowed += limits::fileBytes;
        constexpr double roomToGrow = 3;
        requireMemory(roomToGrow * double(allowed), file.string() + ": its events", {});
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

std::string withLineEnds(std::string text)
{
    std::ranges::replace(text, recordSeparator, '\n');
    return text;
}

std::string readTomlText(const std::filesystem::path& file)
{
    return withLineEnds(asUtf8(contentsOf(file)));
}

int checkFormat(const Value& document)
{
    const Value* value = findEntry(document, "format");
    if (value == nullptr)
        return fileFormat;
    const auto* format = std::get_if<double>(&value->data);
    if (format && *format > fileFormat)
        throw Refusal(fmt::format("this file has format {}, from a newer Volery. This one reads "
                                  "up to format {}.",
                                  *format, fileFormat),
                      "format");
    if (!format || !(*format >= 1) || *format != std::floor(*format))
        throw wrongValue(fmt::format("a whole number from 1 to {}", fileFormat), *value)
            .under("format");
    return static_cast<int>(*format);
}

} // namespace volery
