from plans.admin import plans

__all__ = ["plans"]
