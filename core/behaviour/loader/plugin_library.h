#pragma once

#include <filesystem>
#include <string>

namespace volery {

class Behaviour;

/// One build of a plugin. Its bytes are looked at first, so that no code runs from a library that
/// is not ours. QPluginLoader would do that too, but cannot open a name that is not UTF-8.
class PluginLibrary {
public:
    /// Throws RunError, with the reason, unless it is a plugin for this Volery.
    explicit PluginLibrary(std::filesystem::path file);

    /// Whether this build for a wider instruction set was made together with `baseline`.
    bool belongsTo(const PluginLibrary& baseline) const;

    /// It stays loaded until the program ends. Throws RunError.
    const Behaviour& load() const;

private:
    std::filesystem::path file_;
    std::string buildId_;    ///< The linker's digest of it, which stripping leaves as it is.
    std::string baselineId_; ///< The `buildId_` that `volery_add_behaviour` has noted in it.
};

} // namespace volery
