#pragma once

#include "volery/scenario/edit.h"

#include <QScrollArea>

namespace volery {

class Document;
class PointTable;
class SettingForm;

/// The exact values of what is selected, or of the scene as a whole if nothing is.
class PropertyPanel : public QScrollArea {
public:
    explicit PropertyPanel(Document& document);

    void refresh();

private:
    /// What decides which rows there are.
    struct Outline {
        std::vector<ItemReference> items;
        std::vector<int> varieties;
        std::vector<std::string> groups;
        Vec3 worldSize; ///< Of which sliders take their range.
        bool operator==(const Outline&) const = default;
    };

    Document& document_;
    SettingForm* form_;
    PointTable* points_;
    Outline outline_;
};

} // namespace volery
