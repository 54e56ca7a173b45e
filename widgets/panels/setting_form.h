#pragma once

#include "widgets/panels/setting.h"

#include <QWidget>

namespace volery {

class Document;
class SettingRow;

/// Rows of settings under their headings.
class SettingForm : public QWidget {
public:
    explicit SettingForm(Document& document);

    /// Replaces the rows. A control that had the keyboard hands it to its successor.
    void offer(const std::vector<Section>& sections);

    /// Shows the values in force.
    void refresh();

private:
    Document& document_;
    QWidget* sheet_ = nullptr;
    std::vector<SettingRow*> rows_;
};

} // namespace volery
