#pragma once

#include "volery/scenario/scenario.h"

#include <QObject>

namespace volery {

class Document;

/// Keeps a document's plots in step with its groups, zones, walls and markers. A plot follows a
/// new name, loses what has been removed, and gets it back if that is undone.
class PlotKeeper : public QObject {
public:
    PlotKeeper(Document& document, QObject* parent);

private:
    /// All about a scenario that its plots depend on.
    struct Cast {
        std::map<ItemReference, std::string> names;
        std::vector<std::string> colours;
        std::vector<ZoneKind> zoneKinds;
        std::vector<bool> abscissasExist;
        bool operator==(const Cast&) const = default;
    };

    Cast castNow() const;
    void follow();
    void rename(const Cast& cast);
    std::vector<Plot> possiblePlots() const;

    Document& document_;
    std::vector<Plot> chosen_; ///< As last chosen, with whatever has gone since.
    std::vector<Plot> given_;  ///< What the document has made of them.
    Cast cast_;
};

} // namespace volery
