#pragma once

#include "volery/scenario/schema.h"

#include <filesystem>
#include <string_view>

namespace volery {

/// Instruction sets that plugins are built for, lowest first. All give the same results.
enum class InstructionSet { Baseline, Avx2, Avx512 };

/// "baseline", "avx2" or "avx512".
std::string_view nameOf(InstructionSet set);

/// The highest that this processor runs.
InstructionSet supportedInstructionSet();

/// Makes a behaviour fit for `Scenario::models`. Throws InputError if its declaration is at fault.
std::shared_ptr<const BehaviourSchema> modelOf(std::shared_ptr<const Behaviour> behaviour);

/// The behaviour plugins found in some folders. They stay loaded until the program ends.
class Catalogue {
public:
    struct Failure {
        std::filesystem::path file;
        std::string reason;
    };

    /// Loads the highest build of each plugin up to `highest`, of those that were made together
    /// with its baseline build. Earlier folders win a name.
    Catalogue(const std::vector<std::filesystem::path>& folders, InstructionSet highest);

    /// The plugins in VOLERY_PLUGIN_PATH, in the user's data folder and beside the core library,
    /// up to the instruction set in VOLERY_SIMD. Throws InputError if that names none.
    static const Catalogue& installed();

    const Schemas& schemas() const { return schemas_; }
    const std::vector<Failure>& failures() const { return failures_; }
    InstructionSet instructionSet() const { return highest_; }

    /// Null if no such plugin is installed. `behaviourOf` gives what a scenario runs.
    const Behaviour* find(std::string_view name) const;

private:
    void load(const std::filesystem::path& folder, const std::string& name);

    InstructionSet highest_;
    Schemas schemas_;
    std::vector<Failure> failures_;
};

} // namespace volery
