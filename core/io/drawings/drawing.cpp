#include "volery/io/drawings/drawing.h"

#include "volery/base/progress.h"
#include "volery/base/spelling.h"
#include "volery/behaviour/picture.h"
#include "volery/geometry/shapes/transform.h"
#include "volery/io/drawings/readers.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/refusal.h"

#include <QByteArray>
#include <QString>
#include <QTextStream>

#include <fmt/core.h>

#include <cstring>
#include <fstream>
#include <set>

namespace volery {
namespace {

constexpr std::size_t mostMegabytes = 256;

InputError unreadable(const std::filesystem::path& file, std::string_view cause)
{
    return InputError(fmt::format("cannot import {}: {}{}", file.string(), cause,
                                  cause.ends_with('.') ? "" : "."));
}

std::string contentsOf(const std::filesystem::path& file, std::size_t mostBytes)
{
    std::error_code failure;
    const auto status = std::filesystem::status(file, failure);
    if (failure)
        throw unreadable(file, failure.message());
    if (!is_regular_file(status))
        throw unreadable(file, "it is not a file");
    const std::size_t size = file_size(file);
    if (size > mostMegabytes << 20)
        throw unreadable(file, fmt::format("it is larger than the limit of {} MB", mostMegabytes));
    std::string bytes(std::min(size, mostBytes), '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw unreadable(file, std::strerror(errno));
    return bytes;
}

/// QTextStream heeds a byte-order mark, and leaves it out.
std::string asUtf8(const std::string& bytes)
{
    return QTextStream(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)))
        .readAll()
        .toStdString();
}

/// `match` decides by a part's label, id and style.
template <typename Match>
bool choose(const Drawing& drawing, const Match& match, PartChoice& chosen)
{
    bool found = false;
    for (std::size_t index = 0; index < drawing.parts.size(); ++index) {
        const Drawing::Part& part = drawing.parts[index];
        if (match(part.label) || match(part.id) || match(part.style))
            chosen[index] = found = true;
    }
    return found;
}

std::vector<std::string> namesOfParts(const Drawing& drawing)
{
    std::vector<std::string> names;
    std::set<std::string_view> seen{""};
    const auto add = [&](const std::string& name) {
        if (seen.insert(name).second)
            names.push_back(name);
    };
    for (const bool groups : {true, false}) {
        for (const Drawing::Part& part : drawing.parts) {
            if (part.shapes.empty() == groups)
                add(part.label.empty() ? part.id : part.label);
        }
    }
    for (const Drawing::Part& part : drawing.parts)
        add(part.style);
    return names;
}

} // namespace

void checkVertexCount(std::size_t count)
{
    if (count > limits::wallVertices)
        throw InputError(
            fmt::format("it has more than the limit of {} vertices.", limits::wallVertices));
}

void Omissions::note(const std::string& reason, const std::string& name)
{
    std::vector<std::string>& names = names_[reason];
    if (names.empty() || names.back() != name)
        names.push_back(name);
}

std::vector<std::string> Omissions::sentences() const
{
    std::vector<std::string> result;
    result.reserve(names_.size());
    for (const auto& [reason, names] : names_)
        result.push_back(fmt::format("{}: {}.", reason, listed(names, "and")));
    return result;
}

DrawingFormat formatOfDrawing(const std::filesystem::path& file)
{
    constexpr std::size_t enough = 1 << 16;
    const std::string bytes = contentsOf(file, enough);
    if (startsAsPicture(bytes))
        return DrawingFormat::Picture;
    if (bytes.starts_with("\x1f\x8b"))
        throw unreadable(file, "it is compressed; unpack it, or save it as plain SVG");
    const std::string text = asUtf8(bytes);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string::npos && bytes.size() < enough)
        throw unreadable(file, "it is empty");
    if (first != std::string::npos && text[first] == '<')
        return DrawingFormat::Svg;
    if (text.find('\0') != std::string::npos || text.starts_with("%PDF"))
        throw unreadable(file, "it is not SVG, WKT or a PNG, JPEG, GIF, BMP or Netpbm picture");
    return DrawingFormat::Wkt;
}

Drawing readDrawing(const std::filesystem::path& file, double threshold)
{
    const DrawingFormat format = formatOfDrawing(file);
    const bool isTraced = format == DrawingFormat::Picture;
    reportProgress("Reading the drawing", 0);
    const Picture picture = isTraced ? loadPicture(file.string()) : Picture();
    const std::string bytes = isTraced ? "" : contentsOf(file, mostMegabytes << 20);
    Drawing drawing;
    try {
        if (isTraced)
            drawing = tracePicture(picture, threshold);
        else if (format == DrawingFormat::Svg)
            drawing = parseSvg(bytes);
        else
            drawing = parseWkt(asUtf8(bytes));
    } catch (const std::runtime_error& error) {
        throw unreadable(file, error.what());
    }
    if (drawing.parts.empty()) {
        std::string cause = "it has no shapes to make walls of.";
        for (const std::string& sentence : drawing.skipped)
            cause += " " + sentence;
        throw unreadable(file, cause);
    }
    return drawing;
}

PartChoice partsCalled(const Drawing& drawing, const std::vector<std::string>& names)
{
    PartChoice chosen(drawing.parts.size(), names.empty());
    for (const std::string& name : names) {
        const std::string loose = folded(name);
        const auto isSame = [&](const std::string& own) { return own == name; };
        const auto isAlike = [&](const std::string& own) { return folded(own) == loose; };
        if (name.empty() || !(choose(drawing, isSame, chosen) || choose(drawing, isAlike, chosen)))
            throw unknownName("layer, label, id or style", name, namesOfParts(drawing));
    }
    for (std::size_t index = 0; index < drawing.parts.size(); ++index) {
        if (const auto parent = drawing.parts[index].parent; parent && chosen[*parent])
            chosen[index] = true;
    }
    return chosen;
}

std::vector<std::size_t> shapeCounts(const Drawing& drawing)
{
    std::vector<std::size_t> counts(drawing.parts.size());
    for (std::size_t index = counts.size(); index-- > 0;) {
        counts[index] += drawing.parts[index].shapes.size();
        if (const auto parent = drawing.parts[index].parent)
            counts[*parent] += counts[index];
    }
    return counts;
}

Box boundsOf(const Drawing& drawing, const PartChoice& chosen)
{
    Box box;
    for (std::size_t index = 0; index < drawing.parts.size(); ++index) {
        if (!chosen[index])
            continue;
        for (const Shape& shape : drawing.parts[index].shapes)
            box = box.united(bounds(shape));
    }
    return box;
}

} // namespace volery
