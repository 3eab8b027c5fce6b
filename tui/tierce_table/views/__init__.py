"""What a seat is sent: views, previews and pages."""
