//! Everything that can lie over the editor's screen.

use super::component::Component;
use super::dialogs::{BoardList, DigitPrompt, Help, LineEntry, Menu, Palette, Share};
use super::flows::{Finishing, Leaving, Opening, Recovering, Saving};
use super::screens::{Pause, Practice, Watch};

macro_rules! layers {
    ($($name:ident,)*) => {
        pub enum Layer { $($name(Box<$name>),)* }

        impl Layer {
            pub fn component(&self) -> &dyn Component {
                match self { $(Self::$name(component) => &**component,)* }
            }

            pub(super) fn component_mut(&mut self) -> &mut dyn Component {
                match self { $(Self::$name(component) => &mut **component,)* }
            }
        }

        $(impl From<$name> for Layer {
            fn from(component: $name) -> Self {
                Self::$name(Box::new(component))
            }
        })*
    };
}

layers! {
    Practice,
    Watch,
    Pause,
    BoardList,
    DigitPrompt,
    Help,
    LineEntry,
    Menu,
    Palette,
    Share,
    Finishing,
    Leaving,
    Opening,
    Recovering,
    Saving,
}

impl Layer {
    /// A screen takes the place of the editor's. Anything else is a window over a screen.
    pub fn is_screen(&self) -> bool {
        matches!(self, Self::Practice(_) | Self::Watch(_) | Self::Pause(_))
    }
}
