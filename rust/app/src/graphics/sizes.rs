//! The lengths that the theme gives each graphic, in interface pixels.

/// The constants of the theme's type `ChartView`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChartSizes {
    /// The space at the right and at the bottom.
    pub margin: f32,
    /// The space above the plot.
    pub top_margin: f32,
    /// The space at the left of the plot.
    pub value_axis_width: f32,
    /// The room of a figure on the value axis.
    pub value_label_width: f32,
    /// How thick a line is.
    pub line_width: f32,
    /// The size of a team's shape.
    pub symbol_size: f32,
    /// How far inside the plot's right edge a line's symbol sits.
    pub symbol_inset: f32,
    /// How far below the plot the middle of the times lies.
    pub times_drop: f32,
    /// The height of the times, and of each row of the legend.
    pub text_row_height: f32,
    /// How far into a legend's entry the middle of its symbol lies.
    pub legend_symbol_center: f32,
    /// The room of that symbol.
    pub legend_symbol_room: f32,
    /// The room of an entry's value.
    pub legend_value_room: f32,
    /// The space between two entries.
    pub legend_gap: f32,
}

impl ChartSizes {
    /// The theme's type that holds these.
    pub const THEME_TYPE: &str = "ChartView";

    /// Asks for each constant by its name.
    pub fn read(constant: impl Fn(&str) -> f32) -> Self {
        Self {
            margin: constant("margin"),
            top_margin: constant("top_margin"),
            value_axis_width: constant("value_axis_width"),
            value_label_width: constant("value_label_width"),
            line_width: constant("line_width"),
            symbol_size: constant("symbol_size"),
            symbol_inset: constant("symbol_inset"),
            times_drop: constant("times_drop"),
            text_row_height: constant("text_row_height"),
            legend_symbol_center: constant("legend_symbol_center"),
            legend_symbol_room: constant("legend_symbol_room"),
            legend_value_room: constant("legend_value_room"),
            legend_gap: constant("legend_gap"),
        }
    }
}

/// The constants of the theme's type `TimelineBar`.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimelineSizes {
    /// The space at each end of the track.
    pub inset: f32,
    /// How far the middle of the track is from the panel's top.
    pub track_y: f32,
    /// How thick the track is.
    pub track_height: f32,
    /// How thick the bar is that shows how much of a file has been read.
    pub loading_height: f32,
    /// The height of the band that shows a loop.
    pub loop_height: f32,
    /// The size of a mark.
    pub mark_size: f32,
    /// How far the middle of a mark is from the panel's top.
    pub mark_y: f32,
    /// Above this the pointer is on the marks, and below it on the track.
    pub marks_bottom: f32,
    /// The size of the dot for one death.
    pub one_death_size: f32,
    /// The size of the dot for several.
    pub many_deaths_size: f32,
    /// The size of the cross on a mark that also stands for a failed ritual.
    pub small_cross_size: f32,
    /// The size of the disc behind that cross.
    pub small_cross_disc: f32,
    /// The height of the pole of the winner's flag.
    pub flag_pole_height: f32,
}

impl TimelineSizes {
    /// The theme's type that holds these.
    pub const THEME_TYPE: &str = "TimelineBar";

    /// Asks for each constant by its name.
    pub fn read(constant: impl Fn(&str) -> f32) -> Self {
        Self {
            inset: constant("inset"),
            track_y: constant("track_y"),
            track_height: constant("track_height"),
            loading_height: constant("loading_height"),
            loop_height: constant("loop_height"),
            mark_size: constant("mark_size"),
            mark_y: constant("mark_y"),
            marks_bottom: constant("marks_bottom"),
            one_death_size: constant("one_death_size"),
            many_deaths_size: constant("many_deaths_size"),
            small_cross_size: constant("small_cross_size"),
            small_cross_disc: constant("small_cross_disc"),
            flag_pole_height: constant("flag_pole_height"),
        }
    }
}

/// The constants of the theme's type `Minimap`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MinimapSizes {
    /// The least size of a player.
    pub smallest_dot: f32,
    /// The greatest size of a player.
    pub largest_dot: f32,
    /// A team's shape cannot be made out below this size, so a plain square is drawn.
    pub smallest_shape: f32,
}

impl MinimapSizes {
    /// The theme's type that holds these.
    pub const THEME_TYPE: &str = "Minimap";

    /// Asks for each constant by its name.
    pub fn read(constant: impl Fn(&str) -> f32) -> Self {
        Self {
            smallest_dot: constant("smallest_dot"),
            largest_dot: constant("largest_dot"),
            smallest_shape: constant("smallest_shape"),
        }
    }
}
