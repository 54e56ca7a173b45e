#pragma once

#include "volery/run/stop_condition.h"
#include "volery/sweep/sweep.h"

#include <filesystem>
#include <set>
#include <stop_token>

namespace volery {

/// A sweep joined to its scenario: it says what any run is, and holds no list of them. Runs are
/// numbered from 0, with a combination's replicates together. Any thread may read it.
class Experiment {
public:
    /// A varied value, under its full path. A bare parameter has one for each behaviour.
    struct Column {
        enum class Role { Varied, Free, Derived };

        std::string path;
        Role role = Role::Varied;
        std::size_t axis = 0;
        std::size_t variable = 0; ///< Within the axis, or among the derivations.
        std::string place;        ///< In the sweep's file, for an error to point to.
        std::string behaviour;    ///< Empty if it is set under all of them.
        bool isPicture = false;
        bool isWhole = false;
    };

    using PictureFinder = std::function<std::filesystem::path(const std::string&)>;

    /// `findPicture` gives the file of a varied picture. `schemas` must outlive the experiment.
    /// Throws InputError with the path of the sweep's key. It tries only a few combinations.
    Experiment(Sweep sweep, Scenario scenario, const Schemas& schemas,
               const PictureFinder& findPicture = {});

    /// Tries the values of every combination, and throws the first refusal as the constructor does.
    /// It returns early once `stop` is requested, and calls `reportProgress`.
    void check(int threads = 0, const std::stop_token& stop = {}) const;

    /// With its defaults filled in, its names as the program writes them, and its settings made.
    const Sweep& sweep() const { return sweep_; }
    const Scenario& scenario() const { return scenario_; }
    Scenario scenarioAsGiven() const; ///< Without a link distance that a folder has added.
    const Schemas& schemas() const { return *schemas_; }
    const std::vector<Column>& columns() const { return columns_; }
    const std::vector<MetricSchema>& metrics() const { return metrics_; }
    const std::optional<StopCondition>& stopCondition() const { return stopCondition_; }
    const std::map<std::string, std::filesystem::path>& variedPictures() const { return pictures_; }
    const std::set<std::string>& behaviours() const { return behaviours_; } ///< That any run uses.
    const std::vector<std::string>& warnings() const { return warnings_; }

    std::int64_t combinations() const { return combinations_; }
    std::int64_t runs() const { return combinations_ * sweep_.replicates; }
    std::int64_t levels(std::size_t axis) const { return sweep_.axes[axis][0].levels.count(); }

    /// How far apart the combinations of two neighbouring levels are.
    std::int64_t stride(std::size_t axis) const { return strides_[axis]; }
    std::int64_t levelOf(std::size_t axis, std::int64_t combination) const;
    std::int64_t combinationOf(std::int64_t run) const { return run / sweep_.replicates; }

    /// Nothing if the combination has another behaviour than the column's.
    std::optional<Value> valueOf(const Column& column, std::int64_t combination) const;

    /// "PATH = VALUE, PATH = VALUE", without those that are derived.
    std::string describe(std::int64_t combination) const;

    /// No two runs share one, nor do sweeps with different seeds below 900 million. More
    /// replicates leave those of the first ones as they are.
    std::uint64_t seedOf(std::int64_t run) const;

    /// Throws InputError for a combination that `check` refuses.
    Scenario scenarioOf(std::int64_t run) const;

private:
    void makeSettings();
    void countCombinations();
    std::vector<std::int64_t> oneForEachBehaviour() const;
    std::vector<Scenario> nameColumns();
    void listColumnsAsTyped();
    void nameColumn(const Column& typed, const std::vector<Scenario>& kinds);
    void findPictures(const PictureFinder& findPicture);
    void nameMetrics(const std::vector<Scenario>& kinds);
    void checkLevels() const;
    void followEvents(const Scenario& kind);
    void checkAgainstColumns(const Event& event, const Scenario& before);
    void warnOfIdleColumns();
    double derivedValue(const Column& column, std::int64_t combination) const;
    Scenario edited(std::int64_t combination) const;
    Scenario tried(std::int64_t combination) const;

    Sweep sweep_;
    Scenario scenario_;
    const Schemas* schemas_;
    std::int64_t combinations_ = 1;
    std::vector<std::int64_t> strides_;
    std::vector<Column> columns_;
    std::optional<Column> behaviourColumn_;
    std::vector<MetricSchema> metrics_;
    std::optional<StopCondition> stopCondition_;
    std::map<std::string, std::filesystem::path> pictures_;
    std::set<std::string> behaviours_;
    std::vector<std::string> warnings_;
};

} // namespace volery
