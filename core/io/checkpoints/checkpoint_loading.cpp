#include "volery/base/file.h"
#include "volery/base/sha256.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/fields.h"
#include "volery/engine/placement.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/io/checkpoints/checkpoint_layout.h"
#include "volery/io/hdf5/reader.h"
#include "volery/run/provenance.h"
#include "volery/scenario/file.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/models.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/ranges.h"

#include <fmt/core.h>

namespace volery {
namespace {

namespace fs = std::filesystem;

void require(bool holds, std::string_view otherwise)
{
    if (!holds)
        throw hdf5::Failure(std::string(otherwise));
}

struct TotalReader {
    const hdf5::Reader& reader;

    void operator()(const std::string& group, const char* name, std::int64_t& number) const
    {
        number = reader.whole(group, name);
        require(number >= 0 && static_cast<double>(number) <= limits::wholeNumber.max,
                fmt::format("{} is {}", name, number));
    }
    void operator()(const std::string& group, const char* name, double& number) const
    {
        number = reader.real(group, name);
        require(std::isfinite(number), fmt::format("{} is {}", name, number));
    }
};

/// Throws hdf5::Failure for damage, and InputError, without the file's name, for all else.
class Loader {
public:
    Loader(const fs::path& file, const Catalogue& catalogue)
        : file_(file)
        , catalogue_(catalogue)
        , reader_(file)
    {
    }

    LoadedCheckpoint load()
    {
        checkFormat();
        readScenarios();
        readTotals();
        state().compiled = compileScenario(*state().scenario, behaviour(), state().origin, nullptr);
        checkPicturesToCome(run(), catalogue_.schemas());
        checkDeclaration();
        readFields();
        readAgents();
        require(hashOf(state()) == reader_.text("/", "hash"), "its state has another hash");
        addNewColumns();
        if (reader_.has("/sampling"))
            readSampling();
        if (reader_.has("/last_sample")) {
            SampleTotals& sample = loaded_.lastSample.emplace();
            TotalReader{reader_}("/last_sample", "time", sample.time);
            sample.zones = readZones("/last_sample/zones");
        }
        loaded_.warnings = replayWarnings(run(), catalogue_.schemas(), file_.string());
        return std::move(loaded_);
    }

private:
    Scenario& run() { return loaded_.checkpoint.run; }
    State& state() { return loaded_.checkpoint.state; }
    const std::shared_ptr<const Behaviour>& behaviour()
    {
        return behaviourOf(*state().scenario, catalogue_.schemas()).implementation;
    }

    void checkFormat()
    {
        if (!reader_.hasAttribute("/", "format") || reader_.text("/", "format") != layout::format)
            throw InputError(reader_.has("/h5md") ? "it is a trajectory, not a checkpoint."
                                                  : "it is not a Volery checkpoint.");
        version_ = reader_.whole("/", "format_version");
        if (version_ > layout::formatVersion)
            throw InputError(fmt::format("this checkpoint has format {}, from a newer Volery. This "
                                         "one reads up to format {}.",
                                         version_, layout::formatVersion));
        require(version_ >= 1, fmt::format("format_version is {}", version_));
    }

    void readScenarios()
    {
        const std::string runToml = reader_.text("/run");
        const std::string inForceToml = reader_.text("/scenario");
        require(sha256OfText(runToml + inForceToml) == reader_.text("/", "text_sha256"),
                "its scenario has another digest");
        if (const std::string name = reader_.text("/", "behaviour"); !catalogue_.find(name))
            throw InputError(
                fmt::format("it needs the behaviour \"{}\", which is not installed.", name));

        run() = parseScenario(runToml, "its run", catalogue_.schemas()).scenario;
        Scenario inForce = parseScenarioInForce(inForceToml, "its scenario", catalogue_.schemas());
        require(run().recorded.has_value(), "its run is not a recorded one");
        run().recorded->engineRevision = static_cast<int>(bounded("/", "engine_revision", 1e9));

        const std::map<std::string, std::string> digests = run().recorded->pictures;
        std::map<fs::path, fs::path> found;
        if (version_ > 1)
            found = unpackPictures();
        for (Scenario* scenario : {&run(), &inForce}) {
            rewritePictures(*scenario, catalogue_.schemas(), [&](const fs::path& picture) {
                fs::path& place = found[picture];
                const auto digest = digests.find(picture.string());
                if (place.empty())
                    place = findPicture(picture, digest == digests.end() ? "" : digest->second);
                return place;
            });
        }
        state().scenario = std::make_shared<const Scenario>(std::move(inForce));
        state().events = std::make_shared<const std::vector<Event>>(run().events);
    }

    /// A file for each, by the name that the scenarios have for it.
    std::map<fs::path, fs::path> unpackPictures() const
    {
        std::map<fs::path, fs::path> files;
        for (const std::string& number : reader_.names("/pictures")) {
            const std::string group = "/pictures/" + number;
            HeldPicture picture{.name = reader_.text(group, "name")};
            picture.bytes.resize(bounded(group, "size", static_cast<double>(reader_.fileBytes())));
            reader_.read(group + "/bytes", {picture.bytes.size()},
                         reinterpret_cast<std::uint8_t*>(picture.bytes.data()));
            require(isSound(picture)
                        && sha256OfText(picture.bytes) == reader_.text(group, "sha256"),
                    "a picture is not as it was saved");
            files[picture.name] = fileFor(picture, file_);
        }
        return files;
    }

    void readSampling()
    {
        Sampling& sampling = loaded_.sampling.emplace();
        sampling.every = bounded("/sampling", "every", limits::wholeNumber.max);
        require(sampling.every > 0, "every is 0");
        if (const auto count = bounded("/sampling", "metric_count", limits::wholeNumber.max))
            sampling.metrics = reader_.texts("/sampling/metrics", count);
    }

    /// For one that is not held, as none is in format 1. Such a checkpoint may have moved with its
    /// folder, on its own, or with the picture beside it.
    fs::path findPicture(const fs::path& picture, const std::string& digest) const
    {
        const fs::path here = file_.parent_path();
        const fs::path then = version_ == 1 ? fs::path(reader_.text("/", "folder")) : here;
        const std::array places{here / picture, then / picture, here / picture.filename()};
        auto place = std::ranges::find(places, std::optional(digest), sha256OfFile);
        if (place == places.end())
            place = std::ranges::find_if(places, [](const fs::path& candidate) {
                std::error_code ignored;
                return fs::exists(candidate, ignored);
            });
        return resolvedPath(place == places.end() ? places.front() : *place);
    }

    std::int64_t bounded(const std::string& group, const char* name, double most) const
    {
        std::int64_t number = 0;
        TotalReader{reader_}(group, name, number);
        require(static_cast<double>(number) <= most, fmt::format("{} is {}", name, number));
        return number;
    }

    std::map<ItemId, ZoneTotals> readZones(const std::string& group) const
    {
        std::map<ItemId, ZoneTotals> zones;
        for (const std::string& name : reader_.names(group)) {
            const std::optional<ItemId> zone = asIndex(name);
            require(zone.has_value(), "a zone has no id");
            layout::forEachTotal(group, *zone, zones[*zone], TotalReader{reader_});
        }
        return zones;
    }

    void readTotals()
    {
        State& state = this->state();
        layout::forEachTotal(state, TotalReader{reader_});
        if (version_ > 1)
            TotalReader{reader_}("/totals", "crushed", state.crushed);
        if (reader_.hasAttribute("/totals", "link_distance")) {
            TotalReader{reader_}("/totals", "link_distance", state.startLinkDistance.emplace());
            require(*state.startLinkDistance > 0, "its link distance is not above 0");
        }
        bounded("/totals", "capacity", limits::agents);
        require(run().recorded->step == state.step && state.dtSetAtStep <= state.step,
                "its steps disagree");

        const std::vector<double> origin = reader_.reals("/totals", "origin", 3);
        require(std::ranges::all_of(origin, [](double number) { return std::isfinite(number); }),
                "its origin is not finite");
        state.origin = Vec3::of([&](int axis) { return origin[axis]; });

        const std::span<const Event> events = *state.events;
        state.eventsDone = bounded("/totals", "events_done", static_cast<double>(events.size()));
        require((state.eventsDone == 0 || events[state.eventsDone - 1].step <= state.step)
                    && (state.eventsDone == events.size()
                        || events[state.eventsDone].step >= state.step),
                "its events do not fit its step");

        state.zones = readZones("/zones");
        require(std::ranges::equal(
                    state.zones, state.scenario->zones, {},
                    [](const auto& entry) { return entry.first; }, &Zone::id),
                "its zones are not those of its scenario");
    }

    /// A shipped behaviour may have gained its first columns since format 1. They start at zero.
    bool predatesColumns()
    {
        return version_ == 1 && reader_.names("/columns").empty()
            && !behaviour()->declaration().columns.empty()
            && behaviourOf(*state().scenario, catalogue_.schemas()).outsideBuild.empty();
    }

    /// Only once the hash is checked, which is that of the state as it was saved.
    void addNewColumns()
    {
        if (!predatesColumns())
            return;
        Agents& agents = state().agents;
        agents.own.resize(behaviour()->declaration().columns.size());
        agents.resize(agents.count);
        if (std::string& hash = run().recorded->hash; !hash.empty())
            hash = hashOf(state());
    }

    void checkDeclaration()
    {
        const auto check = [&](const std::string& kind, std::vector<std::string> declared) {
            const std::vector<std::string> stored = reader_.names('/' + kind);
            const auto list = [](const std::vector<std::string>& names) {
                return names.empty() ? "none" : listed(names, "and");
            };
            std::ranges::sort(declared);
            if (stored != declared)
                throw InputError(fmt::format("it was saved by another version of the behaviour "
                                             "\"{}\", with other {}: the file has {}, and the "
                                             "installed one has {}.",
                                             state().scenario->behaviour, kind, list(stored),
                                             list(declared)));
        };
        if (!predatesColumns())
            check("columns", namesIn(behaviour()->declaration().columns));
        check("fields", namesIn(behaviour()->declaration().fields));
    }

    void readFields()
    {
        Agents& agents = state().agents;
        agents.dimensions = state().scenario->world.dimensions();
        agents.own.resize(predatesColumns() ? 0 : behaviour()->declaration().columns.size());
        agents.resize(0);
        fitFields(state());
        for (Field& field : state().fields)
            reader_.read(layout::pathOf(field),
                         {static_cast<hsize_t>(field.rows), static_cast<hsize_t>(field.columns)},
                         field.values.data());
    }

    void readAgents()
    {
        // Nothing is compressed, so the size of the file bounds what it can make us allocate.
        constexpr double leastBytesEach = 44;
        const double room = static_cast<double>(reader_.fileBytes()) / leastBytesEach;
        const std::int64_t count = bounded("/totals", "population", std::min(room, limits::agents));
        if (reader_.has("/remainders"))
            state().agents.keepRemainders();
        requireMemoryFor(state(), count, {});
        Agents& agents = state().agents;
        agents.resize(static_cast<int>(count));
        layout::forEachColumn(state(), [&](const std::string& path, auto& column) {
            reader_.read(path, {static_cast<hsize_t>(count)}, column.data());
        });
        const auto groups = std::ssize(state().scenario->groups);
        for (int row = 0; row < agents.count; ++row)
            require(agents.group[row] >= 0 && agents.group[row] < groups,
                    "an agent's group does not exist");
    }

    const fs::path& file_;
    const Catalogue& catalogue_;
    hdf5::Reader reader_;
    std::int64_t version_ = 0;
    LoadedCheckpoint loaded_;
};

} // namespace

LoadedCheckpoint loadCheckpoint(const fs::path& file, const Catalogue& catalogue)
{
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (error || !fs::is_regular_file(status))
        throw InputError(fmt::format("cannot read {}: {}.", file.string(),
                                     error ? error.message() : "it is not a file"));
    std::optional<Loader> loader;
    try {
        loader.emplace(file, catalogue);
        return loader->load();
    } catch (const hdf5::Failure& failure) {
        if (!isHdf5File(file))
            throw InputError(fmt::format("{}: it is {}not a Volery checkpoint.", file.string(),
                                         fs::is_empty(file, error) ? "empty, and " : ""));
        throw InputError(fmt::format("{}: this checkpoint is truncated or damaged ({}).",
                                     file.string(), failure.what()));
    } catch (const InputError& refusal) {
        if (!loader)
            throw;
        throw InputError(fmt::format("{}: {}", file.string(), refusal.what()));
    }
}

bool isHdf5File(const fs::path& file)
{
    return firstBytes(file, 4) == "\x89HDF";
}

} // namespace volery
