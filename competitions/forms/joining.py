from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.forms.accounts import NewAccountForm
from competitions.models.joining import code_as_stored


class RulesForm(forms.Form):
    accept_rules = forms.BooleanField(label=_("I accept the rules"))


class NewcomerForm(RulesForm, NewAccountForm):
    pass


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=30,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "placeholder": "XXXX-XXXX"}
        ),
    )

    def clean_code(self) -> str:
        return code_as_stored(self.cleaned_data["code"])
