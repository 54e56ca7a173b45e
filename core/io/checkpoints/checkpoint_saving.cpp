#include "volery/base/output_file.h"
#include "volery/base/sha256.h"
#include "volery/engine/version.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/io/checkpoints/checkpoint_layout.h"
#include "volery/io/hdf5/writer.h"
#include "volery/run/provenance.h"
#include "volery/scenario/file.h"
#include "volery/scenario/picture_paths.h"

#include <fmt/core.h>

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
                const std::map<ItemId, ZoneTotals>& zones)
{
    writer.addGroup(group);
    for (const auto& [zone, tally] : zones)
        layout::forEachTotal(group, zone, tally, TotalWriter{writer});
}

void writeState(hdf5::Writer& writer, const State& state)
{
    layout::forEachTotal(state, TotalWriter{writer});
    writer.setWhole("/totals", "crushed", state.crushed);
    if (state.startLinkDistance)
        writer.setReal("/totals", "link_distance", *state.startLinkDistance);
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

void writeSampling(hdf5::Writer& writer, const Sampling& sampling)
{
    writer.setWhole("/sampling", "every", sampling.every);
    writer.setWhole("/sampling", "metric_count", std::ssize(sampling.metrics));
    if (!sampling.metrics.empty())
        writer.addTexts("/sampling/metrics", sampling.metrics);
}

void writePictures(hdf5::Writer& writer, const HeldPictures& pictures)
{
    // In order of name, since the order of their paths depends on where they lie.
    std::map<std::string_view, const std::string*> byName;
    for (const auto& [path, picture] : pictures) {
        if (isSound(picture))
            byName[picture.name] = &picture.bytes;
    }
    writer.addGroup("/pictures");
    for (int number = 0; const auto& [name, bytes] : byName) {
        const std::string group = fmt::format("/pictures/{}", number++);
        writer.setText(group, "name", std::string(name));
        writer.setWhole(group, "size", std::ssize(*bytes));
        writer.setText(group, "sha256", sha256OfText(*bytes));
        writer.addValues(group + "/bytes", {bytes->size()},
                         reinterpret_cast<const std::uint8_t*>(bytes->data()));
    }
}

void writeScenarios(hdf5::Writer& writer, const OutputFile& output, Scenario run,
                    const State& state, const Schemas& schemas, const HeldPictures& pictures)
{
    const auto heldName = [&](const fs::path& picture) {
        const auto held = pictures.find(picture);
        return held != pictures.end() ? fs::path(held->second.name) : picture.filename();
    };
    run.recorded = provenanceOf(run, state, schemas);
    // The files may have changed or gone since they were read.
    for (const fs::path& picture : parameterPicturesOf(run, schemas)) {
        if (const auto held = pictures.find(picture);
            held != pictures.end() && isSound(held->second))
            run.recorded->pictures[picture.string()] = sha256OfText(held->second.bytes);
    }
    rewritePictures(run, schemas, heldName);
    const std::string runToml = toToml(run);

    // Replaying the events would not do: a ramp that moves a shape rounds it at every step.
    Scenario inForce = *state.scenario;
    rewritePictures(inForce, schemas, heldName);
    const std::string inForceToml = toToml(inForce);

    // A scenario that cannot be read back, say because it is too large, must not replace a
    // checkpoint that can.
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

void writeCheckpoint(OutputFile& output, const Scenario& run, const State& state,
                     const Schemas& schemas, const std::optional<SampleTotals>& lastSample,
                     const CheckpointOptions& options)
{
    hdf5::Writer writer(output);
    writer.setText("/", "format", layout::format);
    writer.setWhole("/", "format_version", layout::formatVersion);
    writer.setText("/", "version", std::string(programVersion()));
    writer.setWhole("/", "engine_revision", engineRevision);
    writer.setText("/", "behaviour", state.scenario->behaviour);
    writer.setText("/", "hash", hashOf(state));
    writer.setWhole("/", "finished", options.isFinished ? 1 : 0);
    const HeldPictures gathered
        = options.pictures != nullptr ? HeldPictures() : gatherPictures(run, state, schemas);
    const HeldPictures& pictures = options.pictures != nullptr ? *options.pictures : gathered;
    writeScenarios(writer, output, run, state, schemas, pictures);
    writePictures(writer, pictures);
    if (options.sampling)
        writeSampling(writer, *options.sampling);
    writeState(writer, state);
    if (lastSample) {
        writer.setReal("/last_sample", "time", lastSample->time);
        writeZones(writer, "/last_sample/zones", lastSample->zones);
    }
    writer.close();
}

void saveCheckpoint(const Scenario& run, const State& state, const fs::path& file,
                    const Schemas& schemas, const std::optional<SampleTotals>& lastSample,
                    const CheckpointOptions& options)
{
    requireOrdinaryFile(file);
    OutputFile output(file);
    writeCheckpoint(output, run, state, schemas, lastSample, options);
    output.commit();
}

} // namespace volery
