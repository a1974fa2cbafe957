"""What the overlays are built from: panel layout, sheets, plots, trees and map drawing."""
