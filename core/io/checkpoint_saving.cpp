#include "volery/engine/version.h"
#include "volery/io/checkpoint_file.h"
#include "volery/io/checkpoint_layout.h"
#include "volery/io/hdf5/writer.h"
#include "volery/run/provenance.h"
#include "volery/scenario/in_force.h"
#include "volery/scenario/output_file.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/sha256.h"

namespace volery {
namespace {

namespace fs = std::filesystem;

struct TotalWriter {
    hdf5::Writer& writer;

    void operator()(const std::string& group, const char* name, std::int64_t number) const
    {
        writer.setWhole(group, name, number);
    }
    void operator()(const std::string& group, const char* name, double number) const
    {
        writer.setReal(group, name, number);
    }
};

void writeZones(hdf5::Writer& writer, const std::string& group,
                const std::map<ItemId, ZoneTally>& zones)
{
    writer.addGroup(group);
    for (const auto& [zone, tally] : zones)
        layout::forEachTotal(group, zone, tally, TotalWriter{writer});
}

void writeState(hdf5::Writer& writer, const State& state)
{
    layout::forEachTotal(state, TotalWriter{writer});
    writer.setWhole("/totals", "population", state.agents.count);
    writer.setWhole("/totals", "events_done", static_cast<std::int64_t>(state.eventsDone));
    writer.setReals("/totals", "origin", {state.origin[0], state.origin[1], state.origin[2]});
    writeZones(writer, "/zones", state.zones);

    writer.addGroup("/columns");
    layout::forEachColumn(state, [&](const std::string& path, const auto& column) {
        writer.addValues(path, {static_cast<hsize_t>(state.agents.count)}, column.data());
    });
    writer.addGroup("/fields");
    for (const Field& field : state.fields)
        writer.addValues(layout::pathOf(field),
                         {static_cast<hsize_t>(field.rows), static_cast<hsize_t>(field.columns)},
                         field.values.data());
}

void writeScenarios(hdf5::Writer& writer, const OutputFile& output, Scenario run,
                    const State& state, const Schemas& schemas)
{
    const fs::path& file = output.path();
    if (!picturesOf(run, schemas).empty() || !picturesOf(*state.scenario, schemas).empty())
        writer.setText("/", "folder", fs::absolute(file).parent_path().string());
    run.recorded = provenanceOf(run, state, schemas);
    relatePictures(run, schemas, file);
    const std::string runToml = toToml(run);

    // Replaying the events would not do: a ramp that moves a shape rounds it at every step.
    Scenario inForce = *state.scenario;
    relatePictures(inForce, schemas, file);
    const std::string inForceToml = toToml(inForce);

    // Such as one that is too large. It must not take the place of a checkpoint that can be read.
    try {
        parseScenario(runToml, "its run", schemas);
        parseScenarioInForce(inForceToml, "its scenario", schemas);
    } catch (const InputError& error) {
        const std::string_view reason = error.what();
        output.fail(reason.substr(0, reason.find_last_not_of('.') + 1));
    }
    writer.addTexts("/run", {runToml});
    writer.addTexts("/scenario", {inForceToml});
    writer.setText("/", "text_sha256", sha256OfText(runToml + inForceToml));
}

} // namespace

void saveCheckpoint(const Scenario& run, const State& state, const fs::path& file,
                    const Schemas& schemas, const std::optional<SampleTotals>& lastSample)
{
    requireOrdinaryFile(file);
    OutputFile output(file);
    hdf5::Writer writer(output);
    writer.setText("/", "format", layout::format);
    writer.setWhole("/", "format_version", layout::formatVersion);
    writer.setText("/", "version", std::string(programVersion()));
    writer.setWhole("/", "engine_revision", engineRevision);
    writer.setText("/", "behaviour", state.scenario->behaviour);
    writer.setText("/", "hash", hashOf(state));
    writeScenarios(writer, output, run, state, schemas);
    writeState(writer, state);
    if (lastSample) {
        writer.setReal("/last_sample", "time", lastSample->time);
        writeZones(writer, "/last_sample/zones", lastSample->zones);
    }
    writer.close();
    output.commit();
}

} // namespace volery
