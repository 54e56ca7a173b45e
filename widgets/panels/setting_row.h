#pragma once

#include "widgets/panels/setting_controls.h"

class QGridLayout;
class QLabel;
class QToolButton;

namespace volery {

class Document;
class RampButton;

/// One line of a panel: a setting's caption, control, unit and buttons, tied to the document.
class SettingRow : public QObject {
public:
    static constexpr int columns = 5;

    /// Appends the row to `grid`, whose widget then owns it.
    SettingRow(Setting setting, Document& document, QGridLayout& grid);

    /// Shows the value in force.
    void refresh();

    /// Makes no more edits, though it still ends a gesture that it has begun.
    void detach();

private:
    /// A control, and the key that it sets: the setting's own, or one axis of it.
    struct Part {
        Control* control;
        std::string key;
    };

    Control* addPart(const QString& axis);
    void addResetButton(QGridLayout& grid, int row);
    void request(const std::string& key, const Value& value);
    QString undoText() const;

    /// In the first item, if the setting has any.
    std::string firstPath(const std::string& key) const;
    std::optional<Value> valueIn(const Scenario& scenario, const std::string& key,
                                 std::size_t item = 0) const;
    Control::ValueState display(const Part& part);

    bool isSet() const;
    QStringList overridingGroups() const;
    QString notes(bool driven) const;

    Setting setting_;
    Document& document_;
    QLabel* caption_;
    std::vector<Part> parts_;
    QToolButton* reset_ = nullptr;
    RampButton* ramp_ = nullptr;
};

} // namespace volery
