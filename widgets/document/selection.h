#pragma once

#include "volery/scenario/edit.h"

#include <QObject>

#include <set>

namespace volery {

struct Scenario;

/// The items that the editor and the Scene dock are working on.
class Selection : public QObject {
    Q_OBJECT

public:
    using Items = std::set<ItemReference>;

    const Items& items() const { return items_; }
    void set(Items items);

    /// Drops the items that `scenario` lacks.
    void keepWithin(const Scenario& scenario);

signals:
    void changed();

private:
    Items items_;
};

} // namespace volery
