from django import template

from recipes.timers import timers_in

register = template.Library()
register.filter("timers", timers_in)
