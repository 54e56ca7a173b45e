#pragma once

#include <QString>

#include <filesystem>
#include <functional>

class QWidget;

namespace volery {

class Document;
struct Scenario;

// Where the window's outputs go. An empty suffix stands for a folder, whose path ends in a slash.

/// The last folder is remembered separately for each kind.
enum class OutputKind { Pictures, Data };

/// At first the user's folder of videos, or of documents.
std::filesystem::path folderFor(OutputKind kind);
void setFolderFor(OutputKind kind, const std::filesystem::path& folder);

/// The name of the document's file, or else its title.
QString nameOf(const Document& document);

/// `name` with the date and time, in the folder for its kind. No file has that name yet.
std::filesystem::path datedFile(OutputKind kind, const QString& name, const QString& suffix);

struct OutputChoice {
    OutputKind kind = OutputKind::Pictures;
    QString title;
    QString format; ///< "PNG images".
    QString detail; ///< Follows `name` in the one suggested.
    QString suffix;
    QString otherSuffix; ///< One that may be typed in its place.
};

/// Returns at once, and calls `take` only if a name is chosen.
void chooseOutput(QWidget& parent, const QString& name, const OutputChoice& choice,
                  const std::function<void(const std::filesystem::path&)>& take);

/// The open file, and the pictures of its set-up and of `run`.
std::vector<std::filesystem::path> inputsOf(const Document& document, const Scenario& run);

/// The last part of the path, cut short if need be.
QString shortNameOf(const std::filesystem::path& file);

/// With `~` for the home folder.
QString shortPathOf(const std::filesystem::path& path);

} // namespace volery
