#pragma once

#include "volery/scenario/file.h"

#include <set>

namespace volery {

struct State;

/// The `outsideBuild` of each of the behaviours that did not come with Volery, by name.
std::map<std::string, std::string> outsideBuildsOf(const std::set<std::string>& behaviours,
                                                   const Schemas& schemas);

/// Those of the behaviours whose build is not the `recorded` one. A plugin that is not recorded
/// came with Volery, so one that has taken the place of the other counts too.
std::vector<std::string> changedPlugins(const std::map<std::string, std::string>& recorded,
                                        const std::set<std::string>& behaviours,
                                        const Schemas& schemas);

// In all of these, `run` is from step 0 with all its events, and `at` is a state of it.

/// It has no hash if `at` has begun the events of its step, since a replay stops before them.
Provenance provenanceOf(const Scenario& run, const State& at, const Schemas& schemas);

/// What to save so that `volery-cli run` replays the run as far as `at`, and checks the result.
Scenario recordedRun(Scenario run, const State& at, const Schemas& schemas);

/// One line with the title, behaviour, seed and program version. Where events change the behaviour
/// or the seed, before `step` if that is given, it has the last and the first.
std::string runSummary(const Scenario& run, std::optional<std::int64_t> step = {});

/// The run as TOML under its summary, to embed in an output. Pictures are named relative to `file`,
/// if one is given. Without a state it is the whole run, and nothing is recorded of its result.
/// It calls `reportProgress`.
std::string runText(Scenario run, const Schemas& schemas, const std::filesystem::path& file = {});
std::string runText(const Scenario& run, const State& at, const Schemas& schemas,
                    const std::filesystem::path& file = {});

/// Why a recorded run may not replay as it was recorded: another engine, plugin or picture.
std::vector<std::string> replayWarnings(const Scenario& run, const Schemas& schemas,
                                        const std::string& fileName);

/// `loadScenario`, with the `replayWarnings` among its warnings.
LoadedScenario loadRun(const std::filesystem::path& file, const Schemas& schemas);

/// A warning if `state` is at the recorded step of `run`, and has another hash than the recorded.
std::optional<std::string> replayMismatch(const Scenario& run, const State& state);

/// Whether events of the state's own step have been applied to it.
bool isAmidEvents(const State& state);

/// What the events still due at the state's own step set a full path to. Null if they leave it.
const Value* dueValue(const State& state, std::string_view path);

/// The seed that the run goes on with from this state.
std::uint64_t seedAfter(const State& state);

/// Whether the two differ at most in what no step depends on: their words, looks and last step.
bool takeSameSteps(Scenario a, Scenario b);

} // namespace volery
