#pragma once

#include "widgets/panels/setting_controls.h"

#include <filesystem>

class QPushButton;

namespace volery {

/// A button that names the chosen picture, and asks for another.
class PictureControl : public Control {
public:
    explicit PictureControl(const Setting& setting);

    void display(const Value& value, ValueState valueState) override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose();
    void showName();

    QPushButton* button_;
    std::filesystem::path file_;
};

} // namespace volery
