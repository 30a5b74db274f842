//! The Forcelab window: it draws frames and sends commands
