#pragma once

#include <QString>

#include <filesystem>

namespace volery {

// A file's name may be any bytes, but Qt can only name files in UTF-8. So the window keeps paths as
// they are, and hands Qt a link wherever a name is not UTF-8. The links last as long as the
// program.

bool isUtf8(const std::filesystem::path& path);

/// A name by which Qt reaches `path`.
QString qtNameOf(const std::filesystem::path& path);

/// The path that a name from Qt stands for.
std::filesystem::path pathOfQtName(const QString& name);

/// To be read only: bytes that are not UTF-8 are replaced.
QString textOfPath(const std::filesystem::path& path);

/// An absolute path as the settings keep it, and back.
QString settingOfPath(const std::filesystem::path& path);
std::filesystem::path pathOfSetting(const QString& setting);

/// Lets Qt find the settings, whatever the home folder is called. Call it before Qt first looks.
void makeHomeReachable();

} // namespace volery
