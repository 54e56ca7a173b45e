#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace volery {

/// The first of order.1.csv, order.2.csv and so on that has no file, part or saved run, and is not
/// `isTaken`.
std::filesystem::path
nextNumberedName(const std::filesystem::path& file,
                 const std::function<bool(const std::filesystem::path&)>& isTaken = {});

/// Renames a file that is in an output's way. Returns what to tell the user. Throws RunError.
std::string keepAs(const std::filesystem::path& file, const std::filesystem::path& name);

/// What `keepAs` returns.
std::string keptNotice(const std::filesystem::path& file, const std::filesystem::path& name);

} // namespace volery
