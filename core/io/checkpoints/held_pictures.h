#pragma once

#include "volery/scenario/scenario.h"

#include <filesystem>

namespace volery {

struct State;

/// A picture's file, as a checkpoint holds it.
struct HeldPicture {
    std::string name;  ///< Without a folder, and unlike that of the run's other pictures.
    std::string bytes; ///< Empty if there was no picture to read.
};

/// By the paths that the run has for them.
using HeldPictures = std::map<std::filesystem::path, HeldPicture>;

/// Every picture that the run or its state names. One that the state uses is taken from there if
/// its file has since changed or gone.
HeldPictures gatherPictures(const Scenario& run, const State& state, const Schemas& schemas);

/// Whether `gatherPictures` could have given it, so that it is safe to make a file of.
bool isSound(const HeldPicture& picture);

/// A file with this name and content, since a scenario knows its pictures by their paths. It is one
/// near the checkpoint if there is one, and otherwise a copy in the user's data folder, which stays
/// there for the runs that are saved with it. Throws InputError.
std::filesystem::path fileFor(const HeldPicture& picture, const std::filesystem::path& checkpoint);

} // namespace volery
