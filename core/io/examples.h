#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace volery {

struct Example {
    std::string name;
    std::filesystem::path file;
};

/// The scenarios that ship with the program, by name, or the TOML files of a folder within theirs.
std::vector<Example> examples(const std::filesystem::path& folder = {});

/// The file of this name if there is one, else the example. Throws InputError if neither exists.
std::filesystem::path findScenario(const std::string& fileOrExample);

} // namespace volery
