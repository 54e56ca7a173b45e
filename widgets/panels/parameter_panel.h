#pragma once

#include "widgets/panels/setting.h"

#include <QScrollArea>

class QComboBox;
class QLabel;
class QVBoxLayout;

namespace volery {

class Document;
class SettingForm;

/// The scenario's title, its agents, the current behaviour's parameters and the world, generated
/// from their declarations.
class ParameterPanel : public QScrollArea {
public:
    explicit ParameterPanel(Document& document);

    QSize sizeHint() const override;

private:
    /// What decides which rows there are.
    struct Outline {
        std::string behaviour;
        std::vector<std::tuple<ItemId, std::string, std::string>> groups; ///< Id, name, colour.
        int dimensions = 0;
        std::optional<ItemId> scope;
        bool operator==(const Outline&) const = default;
    };

    void refresh();
    void describeScenario();
    void listGroups();
    std::vector<Section> sections() const;

    Document& document_;
    QVBoxLayout* column_;
    QLabel* title_;
    QLabel* description_;
    QComboBox* scopeList_;
    SettingForm* form_;
    std::optional<ItemId> scope_; ///< The group being edited; nothing for all agents.
    Outline outline_;
};

} // namespace volery
