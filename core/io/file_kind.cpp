#include "volery/io/file_kind.h"

#include "volery/base/file.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/io/checkpoints/checkpoint_layout.h"
#include "volery/io/drawings/layout_export.h"
#include "volery/io/hdf5/reader.h"
#include "volery/io/saved_run.h"
#include "volery/scenario/toml_file.h"

#include <QtEndian>

namespace volery {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// Tags lie within this many bytes of one end of a file, however long that is.
constexpr std::int64_t taggedBytes = std::int64_t{1} << 25;

bool isFinishedText(const fs::path& file, FileKind kind)
{
    const std::string start = firstBytes(file, 256);
    const bool isTrajectory = start.starts_with("step,time,id,group,x,y,")
                           || start.find("\nLattice=\"") != std::string::npos;
    return (kind == FileKind::Trajectory ? isTrajectory
                                         : !isTrajectory && start.starts_with("step,time"))
        && lastBytes(file, 1) == "\n"
        && holdsFinishedRun(firstBytes(savedRunOf(file), taggedBytes));
}

bool isFinishedHdf5(const fs::path& file, FileKind kind)
{
    try {
        const hdf5::Reader reader(file);
        if (kind == FileKind::Checkpoint)
            return reader.text("/", "format") == layout::format
                && reader.whole("/", "finished") == 1;
        return reader.text("/h5md/creator", "name") == "Volery"
            && reader.whole("/parameters", "finished") == 1;
    } catch (const std::runtime_error&) {
        return false;
    }
}

/// The comment that ends a GIF, which is in pieces that each start with their length.
std::string lastGifComment(std::string_view bytes)
{
    std::string comment;
    const std::size_t block = bytes.rfind("\x21\xfe");
    for (std::size_t at = block + 2; block != bytes.npos && at < bytes.size() && bytes[at] != 0;) {
        const auto length = static_cast<std::uint8_t>(bytes[at]);
        comment += bytes.substr(at + 1, length);
        at += 1 + length;
    }
    return comment;
}

/// A video gets the record of its run only when it is closed.
bool isFinishedVideo(const fs::path& file)
{
    const std::string start = firstBytes(file, 8);
    if (start.starts_with("GIF8"))
        return holdsFinishedRun(lastGifComment(lastBytes(file, taggedBytes)));
    return (start.ends_with("ftyp") || start.starts_with("\x1a\x45\xdf\xa3"))
        && holdsFinishedRun(withLineEnds(firstBytes(file, taggedBytes)));
}

/// The short texts of a whole PNG file, by their keys.
std::map<std::string, std::string> textsOfPng(const fs::path& file)
{
    constexpr std::size_t signature = 8;
    constexpr std::size_t header = 8; // a chunk's length and type
    constexpr std::size_t checksum = 4;
    std::map<std::string, std::string> texts;
    const std::string bytes = firstBytes(file, taggedBytes);
    if (!bytes.starts_with("\x89PNG") || !lastBytes(file, 8).starts_with("IEND"))
        return texts;
    for (std::size_t at = signature; at + header <= bytes.size();) {
        const std::size_t length = qFromBigEndian<quint32>(&bytes[at]);
        const std::string_view data = std::string_view(bytes).substr(at + header, length);
        if (const std::size_t gap = data.find('\0');
            bytes.compare(at + 4, 4, "tEXt") == 0 && gap != data.npos)
            texts.emplace(data.substr(0, gap), data.substr(gap + 1));
        at += header + length + checksum;
    }
    return texts;
}

bool isFinishedPng(const fs::path& file, FileKind kind)
{
    auto texts = textsOfPng(file);
    return texts["Software"].starts_with("Volery ") && !texts.contains("Unfinished")
        && texts.contains("Step") == (kind == FileKind::Image);
}

bool isExportedPdf(const fs::path& file)
{
    const std::string bytes = firstBytes(file, taggedBytes);
    return bytes.starts_with("%PDF")
        && bytes.find("/Creator (\xfe\xff\0V\0o\0l\0e\0r\0y"sv) != std::string::npos;
}

/// Plots are saved with the whole run, and no record of its result.
bool isExportedPlotTable(const fs::path& file)
{
    const std::string run = firstBytes(savedRunOf(file), taggedBytes);
    return (isRunText(run) || run.starts_with("# Pinned as "))
        && run.find("\n[recorded]\n") == std::string::npos
        && run.find("\n# Unfinished") == std::string::npos;
}

} // namespace

bool isFinishedOutput(const fs::path& file, FileKind kind)
{
    switch (kind) {
    case FileKind::Overwriting:
        return true;
    case FileKind::Metrics:
        return isFinishedText(file, kind);
    case FileKind::Trajectory:
        return isHdf5File(file) ? isFinishedHdf5(file, kind) : isFinishedText(file, kind);
    case FileKind::SavedRun:
        return isRunText(firstBytes(file, taggedBytes)) || firstBytes(file, 12) == "# Pinned as ";
    case FileKind::Checkpoint:
        return isHdf5File(file) && isFinishedHdf5(file, kind);
    case FileKind::Video:
        return isFinishedVideo(file);
    case FileKind::Image:
        return isFinishedPng(file, kind);
    case FileKind::Figure:
        return isFinishedPng(file, kind) || isExportedPdf(file);
    case FileKind::PlotTable:
        return isExportedPlotTable(file);
    case FileKind::Drawing:
        return isUneditedExport(firstBytes(file, taggedBytes));
    case FileKind::Scenario:
        break; // It is made to be edited.
    }
    return false;
}

bool hasSavedRun(FileKind kind)
{
    return kind == FileKind::Metrics || kind == FileKind::Trajectory || kind == FileKind::PlotTable;
}

} // namespace volery
