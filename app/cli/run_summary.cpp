#include "run_summary.h"

#include "json.h"
#include "volery/engine/version.h"
#include "volery/run/summary_readings.h"

namespace volery {
namespace {

/// In the order of `Ending`.
constexpr std::array<std::string_view, 4> endingNames{"completed", "condition_met", "interrupted",
                                                      "failed"};

} // namespace

std::string summaryOf(FrameSource& source, const Catalogue& catalogue, Ending ending,
                      bool wasFutile, std::optional<std::int64_t> lastWholeStep)
{
    const std::vector<Reading> readings = lastWholeStep
                                            ? std::vector<Reading>(source.metricNames().size())
                                            : summaryReadings(source);
    QJsonObject metrics;
    for (std::size_t index = 0; index < readings.size(); ++index) {
        const Reading& reading = readings[index];
        metrics[json(source.metricNames()[index])] = reading ? QJsonValue(*reading) : QJsonValue();
    }
    return jsonLine({
        {"steps", qint64{lastWholeStep.value_or(source.state().step)}},
        {"seed", static_cast<qint64>(source.state().scenario->seed)},
        {"agent_steps", qint64{source.agentSteps()}},
        {"step_seconds", source.stepSeconds()},
        {"hash", lastWholeStep ? QJsonValue() : QJsonValue(json(hashOf(source.state())))},
        {"metrics", metrics},
        {"ending",
         json(wasFutile && ending == Ending::Interrupted ? std::string_view("output_failed")
                                                         : endingNames[static_cast<int>(ending)])},
        {"behaviour", json(source.state().scenario->behaviour)},
        {"version", json(programVersion())},
        {"engine_revision", engineRevision},
        {"threads", source.workers().threadsStarted()},
        {"instruction_set", json(nameOf(catalogue.instructionSet()))},
    });
}

} // namespace volery
